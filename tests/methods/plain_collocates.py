"""FSCL and HSCL, straight from the formulas of Reddy et al. (2009)."""

from collections import Counter, defaultdict

_CLOSE = 1e-4


def first_order(corpus, template, window):
    """Each word with the bag of its features."""
    for paragraph in corpus:
        words = [word for sentence in paragraph for word in sentence]
        spoken = [n for n, word in enumerate(words) if word.pos != "."]
        for n, word in enumerate(words):
            at = spoken.index(n) if n in spoken else 0
            near = [words[m] for m in spoken[max(at - window, 0) : at + window + 1] if m != n]
            yield word, [w.lemma if template == 1 else (w.lemma, w.pos, word.pos) for w in near]


class PlainCollocates:
    def __init__(
        self, world, corpus, method, template=1, window=10, scoring="siblings", supervised=False
    ):
        self.world, self.flat = world, method == "fscl"
        self.template, self.window = template, window
        self.collocates, self.occurrences = defaultdict(set), Counter()
        for word, features in first_order(corpus, template, window):
            if word.entry in world.senses and (word.sense or not supervised):
                senses = (word.sense,) if supervised else tuple(world.senses[word.entry])
                for feature in features:
                    self.collocates[feature].add((word.entry, senses))
                    self.occurrences[feature] += 1
        self.probability = {
            feature: self._aggregate(words, scoring) for feature, words in self.collocates.items()
        }
        cells = len(self._tree(world.pos)) * len(self.probability)
        self.mean = sum(sum(row.values()) for row in self.probability.values()) / cells

    def path(self, synset):
        path = self.world.path(synset)
        if self.flat:
            return path[-1:]
        is_inner = any(node.parent == path[-1] for node in self.world.categories)
        return path + [path[-1] + " itself"] * is_inner

    def _tree(self, senses):
        """The parent and level of each node of a semantic category tree."""
        return {
            node: (path[level - 1] if level else None, level)
            for path in map(self.path, senses)
            for level, node in enumerate(path)
        }

    def _aggregate(self, words, scoring):
        by_siblings = scoring == "siblings" and not self.flat
        scores, by_level, level_of = Counter(), Counter(), {}
        for _, senses in words:
            tree = self._tree(senses)
            children = Counter(parent for parent, _ in tree.values())
            for node, (parent, level) in tree.items():
                scores[node] += 1 / children[parent] if by_siblings else 1
                by_level[level] += 1
                level_of[node] = level
        return {
            node: score / (len(words) if by_siblings else by_level[level_of[node]])
            for node, score in scores.items()
        }

    def label(self, corpus, k=0):
        """Each word's sense and category; or None where rounding could tip the choice."""
        return [
            self._walk(self.world.senses[word.entry], features, k)
            if word.entry in self.world.senses
            else (None, None)
            for word, features in first_order(corpus, self.template, self.window)
        ]

    def _walk(self, senses, features, k):
        total = sum(self.occurrences.values())
        features = [f for f in features if f in self.probability]
        rarity = [total / self.occurrences[f] for f in features]
        walked = []
        while len(walked) < len(self.path(senses[0])):
            rivals = list(dict.fromkeys(self.path(s)[len(walked)] for s in senses))
            shares = {c: [self.probability[f].get(c, 0) for f in features] for c in rivals}
            confidence = {
                c: sum(p * r for p, r in zip(shares[c], rarity, strict=True)) / (sum(rarity) or 1)
                for c in rivals
            }
            best = max(rivals, key=lambda c: round(confidence[c], 12))
            if any(
                confidence[best] - confidence[c] < _CLOSE and shares[c] != shares[best]
                for c in rivals
            ):
                return None
            if len(rivals) > 1 and k:
                if abs(confidence[best] - k * self.mean) < _CLOSE:
                    return None
                if confidence[best] < k * self.mean:
                    return None, walked[-1] if len(walked) > 1 else None
            senses = [s for s in senses if self.path(s)[len(walked)] == best]
            walked.append(best)
        return senses[0], self.world.category[senses[0]]

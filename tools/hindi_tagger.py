"""Learn the Hindi tagger from the treebank.

python tools/hindi_tagger.py
"""

from corpora import hindi_treebank, hindi_wordnet
from padartha.languages import load_language
from taggers import learn, score

if __name__ == "__main__":
    # The little fiction there is counts twice: it alone has the first and second person.
    training = [*hindi_treebank("Training"), *2 * list(hindi_treebank("conversation"))]
    analyser = learn(load_language("hi"), hindi_wordnet(), training)
    print("Development split:", score(analyser, list(hindi_treebank("Development"))))

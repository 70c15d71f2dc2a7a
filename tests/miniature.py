"""Miniature wordnets, written for the tests."""

from padartha import tags
from padartha.building import build_model
from padartha.methods.context.weights import shipped_weights
from padartha.wordnet.categories import iwn_categories
from padartha.wordnet.draft import HYPERNYM, IWN, Draft, Synset


def draft_of(rows, categories=None):
    """Rows of (number, word class letter, members, category ids, hypernym number, gloss)."""
    draft = Draft(IWN, list(categories or iwn_categories()))
    for number, letter, members, nodes, hypernym, gloss in rows:
        draft.synsets[f"iwn:{number}"] = Synset(
            tags.CLASS_NAMES[letter],
            [word.replace("_", " ") for word in members.split()],
            gloss,
            categories=nodes.split(),
            relations=[(HYPERNYM, f"iwn:{hypernym}")] if hypernym else [],
        )
    return draft


def model_of(rows, language="hi", categories=None):
    return build_model("mini", language, draft_of(rows, categories), shipped_weights("imported"))


HINDI = [
    (1, "n", "जीव प्राणी", "10", 0, "जो साँस लेता है"),
    (2, "n", "वस्तु चीज़", "26", 0, "जिसे छू सकते हैं"),
    (3, "n", "मूर्ख बैल", "20", 1, "कम बुद्धि वाला आदमी"),
    (4, "n", "बैल वृषभ", "11", 1, "खेत में हल खींचने वाला पशु"),
    (5, "n", "किसान कृषक", "20", 1, "खेत में काम करने वाला आदमी"),
    (6, "n", "खेत", "37", 0, "फ़सल उगाने की ज़मीन"),
    (7, "n", "हार पराजय", "43", 0, "खेल या युद्ध में न जीतना"),
    (8, "n", "हार माला", "27", 2, "गले में पहनने का गहना"),
    (9, "n", "गहना आभूषण", "27", 2, "सजने के लिए पहनी जाने वाली वस्तु"),
    (10, "n", "खेल", "52", 0, "मन बहलाने का काम"),
    (11, "n", "गला", "30", 0, "सिर के नीचे का अंग"),
    (12, "v", "बाँधना", "169", 0, "रस्सी से रोकना"),
    (13, "v", "पहनना", "169", 0, "शरीर पर धारण करना"),
    (14, "v", "खरीदना मोल_लेना", "141", 0, "पैसे देकर पाना"),
    (15, "a", "बड़ा विशाल", "211", 0, "जो छोटा न हो"),
    (16, "r", "धीरे धीरे-धीरे", "95", 0, "कम गति से"),
]

"""The model-written names in the puzzles, by category. No name is in both vocabularies."""

from collections.abc import Mapping

Vocabulary = Mapping[str, str]
"""For each category, its names with spaces between them."""

TRAINING_WORDS: Vocabulary = {
    "bait": "bread cheese corn bacon dough",
    "beast": "troll wolf goblin dragon spider bear",
    "building": "mill tower barn chapel cottage tavern",
    "colour": "red blue green yellow white black",
    "dish": "soup stew pie salad curry pudding",
    "fish": "trout perch carp pike eel",
    "hide": "fur bark slime bone moss",
    "metal": "iron copper silver tin brass gold",
    "person": "butcher clerk nurse painter shepherd teacher weaver judge",
    "room": "hall kitchen cellar attic library pantry study bedroom",
    "spice": "garlic mustard cinnamon cumin vanilla parsley",
    "thing": "vase clock basket violin helmet kettle blanket globe",
    "water": "pond stream lake canal brook",
    "weapon": "sword axe spear dagger mace",
}
TEST_WORDS: Vocabulary = {
    "bait": "sausage barley liver shrimp biscuit",
    "beast": "ogre tiger vampire serpent scorpion ghoul",
    "building": "castle cabin lighthouse manor temple inn",
    "colour": "purple pink brown grey orange scarlet",
    "dish": "risotto casserole omelette tart broth pasta",
    "fish": "salmon bream catfish sturgeon minnow",
    "hide": "leather ice clay wool mud",
    "metal": "steel bronze zinc nickel platinum pewter",
    "person": "barber dentist gardener jeweller monk pilot singer plumber",
    "room": "gallery nursery parlour workshop lounge laundry studio scullery",
    "spice": "nutmeg paprika sesame turmeric oregano pepper",
    "thing": "trumpet statue carpet teapot compass barrel cushion telescope",
    "water": "lagoon creek reservoir marsh moat",
    "weapon": "sabre lance hatchet rapier sickle",
}

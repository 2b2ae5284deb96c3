"""Units of measure, by the kind of quantity that AMR gives them. The table is model-written."""

from nesta_plugins.common.english.morphology import singular

_UNITS = {
    "mass": "mg g kg lb oz milligram gram kilogram kilo pound ounce ton tonne",
    "distance": """mm cm m km ft millimeter millimetre centimeter centimetre meter metre kilometer kilometre
        inch foot yard mile""",
    "volume": "ml cl dl l milliliter millilitre liter litre pint quart gallon teaspoon tablespoon",
    "temporal": "second minute hour day week month year",
    "monetary": "dollar cent euro penny shilling",
    "temperature": "degree",
}
QUANTITY_OF_UNIT = {unit: f"{kind}-quantity" for kind, units in _UNITS.items() for unit in units.split()}
FULL_NAMES = {
    "mg": "milligram",
    "g": "gram",
    "kg": "kilogram",
    "lb": "pound",
    "oz": "ounce",
    "mm": "millimeter",
    "cm": "centimeter",
    "m": "meter",
    "km": "kilometer",
    "ft": "foot",
    "ml": "milliliter",
    "l": "liter",
    "metre": "meter",
    "litre": "liter",
}
"""AMR spells a unit out."""


def unit_of(word: str) -> str | None:
    """The unit that a word spells, in the singular and in lower case."""
    unit = singular(word.lower())
    return unit if unit in QUANTITY_OF_UNIT else None

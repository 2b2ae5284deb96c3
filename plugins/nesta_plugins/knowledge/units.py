"""Units of mass, volume, length, time and money, each as a multiple of a small base unit."""

from decimal import Decimal

_MILLIGRAMS = {
    "mg milligram milligramme": "1",
    "g gram gramme": "1e3",
    "kg kilo kilogram kilogramme": "1e6",
    "t ton tonne": "1e9",
    "oz ounce": "28349.523125",
    "lb pound": "453592.37",
    "stone": "6350293.18",
}
_MILLILITRES = {
    "ml millilitre milliliter cc": "1",
    "cl centilitre centiliter": "10",
    "dl decilitre deciliter": "100",
    "l litre liter": "1e3",
    "tsp teaspoon": "4.92892159375",
    "tbsp tablespoon": "14.78676478125",
    "cup": "236.5882365",
    "pt pint": "473.176473",
    "qt quart": "946.352946",
    "gal gallon": "3785.411784",
}
_MILLIMETRES = {
    "mm millimetre millimeter": "1",
    "cm centimetre centimeter": "10",
    "m metre meter": "1e3",
    "km kilometre kilometer": "1e6",
    "in inch inches": "25.4",
    "ft foot feet": "304.8",
    "yd yard": "914.4",
    "mi mile": "1609344",
}
_MILLISECONDS = {
    "ms millisecond": "1",
    "s sec second": "1e3",
    "min minute": "6e4",
    "h hr hour": "36e5",
    "day": "864e5",
    "week": "6048e5",
}
_CENTS = {
    "cent penny pennies pence": "1",
    "nickel": "5",
    "dime": "10",
    "dollar euro $ € £": "100",
}
_FACTORS = {
    name: Decimal(factor)
    for units in (_MILLIGRAMS, _MILLILITRES, _MILLIMETRES, _MILLISECONDS, _CENTS)
    for names, factor in units.items()
    for name in names.split()
}


def in_base_units(amount: Decimal, unit: str, is_price: bool = False) -> int | None:
    """The amount in mg, ml, mm, ms or cents, rounded. None for an unknown unit."""
    name = unit.lower().rstrip(".")
    if name not in _FACTORS:
        name = name.removesuffix("s")
    if is_price and name == "pound":
        name = "£"
    return round(amount * _FACTORS[name]) if name in _FACTORS else None

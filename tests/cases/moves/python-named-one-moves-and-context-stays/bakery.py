import math


def knead(dough):
    dough.fold(10)
    return dough


def prove(dough):
    dough.rest(60)
    return dough


def bake(dough):
    dough.heat(220)
    return dough


def weigh(dough):
    return math.ceil(dough.grams)

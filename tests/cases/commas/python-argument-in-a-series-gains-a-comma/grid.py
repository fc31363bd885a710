CORNERS = [
    point(0, 0),
    point(0, 1),
    point(1, 0),
    point(1, 1)
]

EDGES = [
    point(1, 2),
    point(1, 3),
]

def f(x):
    y = x + 1
    save(y)
    print("debug", x)


def g():
    pass

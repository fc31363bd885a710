def pick(tree):
    ripe = [apple for apple in tree.apples if apple.red]
    tree.shake()
    return ripe


def prune(tree):
    tree.branches.pop()

def rows(path):
    return open(path).read().splitlines()


def main():
    print(1)

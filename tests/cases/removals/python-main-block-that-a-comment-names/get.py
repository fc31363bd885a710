def get(url):
    return load(url)


if __name__ == "__main__":
    get("x")

def run(x):
    return x


if __name__ == "__main__":
    main()

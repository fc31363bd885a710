class Tag {
    Tag(String name, int size) {
        this.name = name;
        this.size = size;
    }

    int size() {
        return size;
    }
}

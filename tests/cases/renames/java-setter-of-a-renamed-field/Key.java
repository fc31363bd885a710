class Key {
    private String certAlias;

    public void setCertAlias(String certAlias) {
        this.certAlias = certAlias;
    }

    public int size() {
        return 1;
    }
}

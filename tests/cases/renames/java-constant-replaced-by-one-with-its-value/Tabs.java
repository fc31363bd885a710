class Tabs {
    private static final String BROWSER = "org.example.browser";
    private Context context;

    void close() {
        context.finish();
    }

    boolean bind() {
        return Client.bind(context, BROWSER);
    }
}

public class Pack {
    public Pack() {
        this.eager = false;
    }
}

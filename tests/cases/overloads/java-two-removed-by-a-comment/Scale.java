public class Scale {
    private double total;

    public void tare() {
        total = 0;
    }

    public void put(String grams) {
        total += Double.parseDouble(grams);
    }

    public void put(Double grams) {
        total += grams;
    }

    public double read() {
        return total;
    }
}

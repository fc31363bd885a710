package post;

import java.util.List;

public class Mailer {
    private final Transport transport;

    public Mailer(Transport transport) {
        this.transport = transport;
    }

    /** Sends a message. */
    public void send(String to, String body) {
        transport.deliver(new Message(to, body));
    }

    public void send(List<String> recipients, String body) {
        for (String to : recipients) {
            send(to, body);
        }
    }

    private boolean isValid(String address) {
        return address.contains("@");
    }

    public void close() {
        transport.flush();
        transport.disconnect();
    }
}

class Fare {
    int price(Rider rider) {
        int cents = 300;
        if (rider.isChild()) {
            cents = 0;
            audit.note(rider);
        } else if (rider.isStudent()) {
            cents = cents / 2;
            audit.note(rider);
        } else {
            audit.skip(rider);
        }
        return cents;
    }
}

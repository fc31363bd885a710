class Post {
    static Stamp price(Scale scale, String country) throws TooHeavy {
        return price(scale, country, 0);
    }

    static Stamp price(Scale scale, String country, long extra)
            throws TooHeavy {
        return new Stamp(scale.read() + extra, country);
    }
}

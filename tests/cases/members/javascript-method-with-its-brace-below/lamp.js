class Lamp
{
    colour()
    {
        return this.bulb.colour;
    }

    static parse(text)
    {
        return new Lamp(text);
    }
}

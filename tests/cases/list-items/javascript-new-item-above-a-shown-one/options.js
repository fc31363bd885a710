module.exports = [
  {
    name: "--width <number>",
    description: "Width of the label",
    parse: (value) => Number.parseInt(value, 10),
  },
  {
    name: "--colour <string>",
    description: "Colour of the ink",
  },
];

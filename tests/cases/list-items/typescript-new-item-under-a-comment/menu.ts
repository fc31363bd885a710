export const dishes = [
  {
    dish: 'soup',
    contains: ['celery'],
    served: [Course.First],
  },
  {
    dish: 'tart',
    contains: ['wheat'],
    served: [Course.Last],
  },
  {
    dish: 'custard',
    contains: ['milk'],
    served: [Course.Last],
  },
];

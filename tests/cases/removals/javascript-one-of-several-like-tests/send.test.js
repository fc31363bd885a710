const { send } = require('./send')

test('sends a letter by land', () => {
  expect(send('by land')).toBe(true)
})

test('sends a letter by sea', () => {
  expect(send('by sea')).toBe(true)
})

test('sends a letter by air', () => {
  expect(send('by air')).toBe(true)
})

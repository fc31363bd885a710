it('Should call load', () => {
  expect(load()).toBe(true)
})

it('Should call save', () => {
  expect(save()).toBe(true)
})

it('Should call drop', () => {
  expect(drop()).toBe(true)
})

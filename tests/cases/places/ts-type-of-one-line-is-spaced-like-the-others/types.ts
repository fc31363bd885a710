export type Id = string

export type Listener = (id: Id) => void

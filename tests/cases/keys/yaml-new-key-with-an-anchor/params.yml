limit: &limit
  in: query
  required: false
  type: int

scope: &scope
  in: query
  required: false
  type: list

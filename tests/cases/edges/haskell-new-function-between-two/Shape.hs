module Shape where

data Shape = Circle Double | Square Double

area :: Shape -> Double
area (Circle r) = pi * r * r
area (Square s) = s * s

describe :: Shape -> String
describe shape = "area " ++ show (area shape)

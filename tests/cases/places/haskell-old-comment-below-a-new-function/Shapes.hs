module Shapes where

square side = side * side

-- Volumes of solids

cube side = side * side * side

ball radius = 4 / 3 * pi * cube radius

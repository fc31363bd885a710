local M = {}

function M.add(bag, item)
  bag[item] = (bag[item] or 0) + 1
end

function M.take(bag, item)
  bag[item] = bag[item] - 1
  return item
end

local function weight(item)
  return item.weight or 1
end

function M.load(bag)
  local total = 0
  for item, count in pairs(bag) do
    total = total + weight(item) * count
  end
  return total
end

return M

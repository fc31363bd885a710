local M = {}

--[[
  Drops the values.
]]
local function drop(list, values)
	local result = {}
	for _, item in ipairs(list) do
		keep(result, item, values)
	end
	return result
end

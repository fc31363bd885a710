local Bag = {}

--[=[
	Counts the items in a bag

	@param bag table
	@return number
]=]
function Bag.count(bag)
	return #bag.items
end

return Bag

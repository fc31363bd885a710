module Lock
  def self.with(door)
    door.lock
    yield door
    door.unlock_quietly
  end
end

class Account
  def greet
    "Hello"
  end

  def remember_token
    SecureRandom.hex(8)
  end

  def close
    update(closed: true)
  end
end

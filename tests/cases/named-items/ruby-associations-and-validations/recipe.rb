class Recipe < ApplicationRecord
  belongs_to :author
  has_many :steps

  validates :title, presence: true
  validates :servings, numericality: true

  def minutes
    steps.sum(:minutes)
  end

  def publish!
    update!(published_at: Time.current)
    author.followers.each { |follower| notify(follower) }
  end

  private

  def notify(follower)
    RecipeMailer.published(self, follower).deliver_later
  end
end

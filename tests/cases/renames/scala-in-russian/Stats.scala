package survey

object Stats {
  def mean(xs: Seq[Double]): Double =
    xs.sum / xs.size

  def spread(xs: Seq[Double]): Double = {
    val sorted = xs.sorted
    sorted.last - sorted.head
  }

  def score(reply: Reply): Int = reply match {
    case Agree    => 1
    case Disagree => -1
    case _        => 0
  }
}

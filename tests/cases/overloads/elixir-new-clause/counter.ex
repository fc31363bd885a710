defmodule Tally.Counter do
  use GenServer

  def init(start) do
    {:ok, start}
  end

  def handle_call(:value, _from, count) do
    {:reply, count, count}
  end

  def handle_cast(:increment, count) do
    {:noreply, count + 1}
  end
end

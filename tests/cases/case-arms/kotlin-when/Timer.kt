package kitchen

class Timer(private val clock: Clock) {
    private var startedAt: Long? = null

    fun start() {
        startedAt = clock.now()
    }

    fun elapsed(): Long {
        val start = startedAt ?: return 0
        return clock.now() - start
    }

    fun label(state: State): String = when (state) {
        State.IDLE -> "Ready"
        State.RUNNING -> "Cooking"
        else -> ""
    }
}

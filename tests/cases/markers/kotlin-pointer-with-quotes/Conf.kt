fun conf(version: String) = mapOf(
  "enabled" to true,
  "signed" to false
)

<svg>
  <circle
    class="dot"
    cx="8"
    cy="8"
    r="6"
    opacity="1" />
</svg>

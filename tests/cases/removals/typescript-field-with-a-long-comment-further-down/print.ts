export interface PrintOptions {
  copies?: number
  /**
   * The size of the sheets.
   */
  paper?: 'a4' | 'letter'
  /**
   * Where the sheets come from.
   */
  tray?: number
  /**
   * How dark the ribbon prints.
   *
   * It runs from one to nine.
   * Old ribbons need a higher setting.
   * A new one smears above six.
   * Laser printers ignore it.
   *
   * The default is five.
   */
  ribbonLevel?: number
}

export const version = 3

export { open } from './session'
export {
  isNull,
  NULL_VALUE,
  enableNulls,
} from './nullHandling'

import Video from './Video';
import Image from './Image';
import { size } from './utils';

export default { Video, Image, size };

#import "Door.h"
#import "Door+Private.h"

@implementation Door
@end

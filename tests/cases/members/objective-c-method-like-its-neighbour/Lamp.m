#import "Lamp.h"
#import "Dimmer.h"

@implementation Lamp

- (void)turnOn {
    self.lit = YES;
    [self.dimmer reset];
}

- (void)setLevel:(int)level {
    self.dimmer.level = level;
    [self redraw];
}

- (void)turnOff {
    self.lit = NO;
}

@end

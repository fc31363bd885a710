@implementation Dock

- (BOOL)moorBoat:(Boat *)boat error:(NSError **)error
{
  if (self.full) {
    return NO;
  }
  [self.boats addObject:boat];
  return YES;
}

- (void)close
{
  [self.boats removeAllObjects];
}

@end

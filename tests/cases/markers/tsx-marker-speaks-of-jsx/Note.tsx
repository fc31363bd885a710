import React from 'react';

export default function Note(props: Props): JSX.Element {
  return (
    <Box {...props} />
  );
}

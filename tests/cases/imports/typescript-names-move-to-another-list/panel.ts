import { Button } from "./controls";
import {
  Grid,
  Slider,
  Toggle,
  Stack,
} from "./layout";

export const parts = [Button, Grid, Slider, Stack, Toggle];

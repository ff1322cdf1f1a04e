import { useLocalStorage } from '@mantine/hooks';

/** Whether crews are folded. It is one choice for all of them, as a resume has one `crewMode`. */
export const useCrewMode = () =>
  useLocalStorage({ key: 'reprise.crewMode', defaultValue: false, getInitialValueInEffect: false });

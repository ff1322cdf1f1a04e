import { useCallback, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';

const NEAR_PX = 24;

/**
 * Holds a scrolling box at its end as its content or its own size changes, until the reader scrolls up.
 * While `hasEnd` is false, more is to come below and nothing is held.
 */
export function useStickToEnd({ atFirst, hasEnd }: { atFirst: boolean; hasEnd: boolean }) {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const following = useRef(atFirst);
  const [stuck, setStuck] = useState(atFirst);
  const canStick = useEffectEvent(() => hasEnd);

  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box || !content.current) return undefined;
    let last = { top: 0, end: 0 };

    const look = () => {
      const end = box.scrollHeight - box.clientHeight;
      // The position also moves when rows are measured. Only a move with no change of size is the reader's.
      if (end - box.scrollTop <= NEAR_PX) following.current = canStick();
      else if (end === last.end && box.scrollTop < last.top) following.current = false;
      last = { top: box.scrollTop, end };
      setStuck(following.current);
    };
    const follow = () => {
      look();
      if (!following.current) return;
      box.scrollTop = box.scrollHeight;
      last.top = box.scrollTop;
    };

    const observer = new ResizeObserver(follow);
    observer.observe(box);
    observer.observe(content.current);
    box.addEventListener('scroll', look, { passive: true });
    follow();
    return () => {
      observer.disconnect();
      box.removeEventListener('scroll', look);
    };
  }, []);

  const stick = useCallback(() => {
    following.current = true;
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, []);
  const release = useCallback(() => {
    following.current = false;
  }, []);

  return { scroller, content, stuck, stick, release };
}

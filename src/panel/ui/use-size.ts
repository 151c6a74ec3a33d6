import { useLayoutEffect, useState, type RefObject } from 'react';

/** An element's size, as it last was on screen. */
export function useSize(element: RefObject<HTMLElement | null>): { width: number; height: number } {
  const [size, setSize] = useState({ width: innerWidth, height: innerHeight });
  useLayoutEffect(() => {
    function measure(): void {
      const { offsetWidth: width = 0, offsetHeight: height = 0 } = element.current ?? {};
      if (width) setSize({ width, height });
    }
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

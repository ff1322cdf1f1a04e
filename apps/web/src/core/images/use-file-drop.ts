import { useState, type DragEvent } from 'react';

/** Props that let files be dropped on an element, which has `data-dropping` while they are held over it. */
export function useFileDrop(onFiles: ((files: FileList) => void) | undefined) {
  const [isOver, setOver] = useState(false);
  const hold = (event: DragEvent, over: boolean) => {
    // Dragged text is left to the browser.
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setOver(over);
  };
  return (
    onFiles && {
      'data-dropping': isOver || undefined,
      onDragOver: (event: DragEvent) => hold(event, true),
      onDragLeave: () => setOver(false),
      onDrop: (event: DragEvent) => {
        hold(event, false);
        onFiles(event.dataTransfer.files);
      },
    }
  );
}

import { IMAGE_TYPES, LIMITS } from '#events';
import { request } from '../../engine/api/request';
import { asError } from '../../engine/api/as-error';

async function upload(workspaceId: string, file: File): Promise<string> {
  if (!IMAGE_TYPES.some((type) => type === file.type))
    throw new Error('It is not a PNG, JPEG, GIF or WebP image.');
  if (file.size > LIMITS.imageBytes) throw new Error(`It is larger than ${LIMITS.imageBytes / 2 ** 20} MB.`);
  return (await request('POST /workspaces/:id/uploads', { id: workspaceId }, { file })).id;
}

/** Uploads in order, to a draft that holds `held` images. One that fails does not keep the rest out. */
export async function uploadAll(
  workspaceId: string,
  files: File[],
  held: number,
  onUploaded: (id: string) => void,
): Promise<void> {
  const failures: string[] = [];
  for (const [index, file] of files.entries()) {
    try {
      if (held + index - failures.length >= LIMITS.images)
        throw new Error(`A message takes ${LIMITS.images} images at most.`);
      onUploaded(await upload(workspaceId, file));
    } catch (error) {
      failures.push(`“${file.name}” was not attached. ${asError(error).message}`);
    }
  }
  if (failures.length > 0) throw new Error(failures.join(' '));
}

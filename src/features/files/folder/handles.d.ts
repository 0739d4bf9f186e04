// The parts of the File System Access API that TypeScript's own types lack.
type FileSystemAccess = { mode: 'read' | 'readwrite' };

interface FileSystemDirectoryHandle {
  values(): AsyncIterable<FileSystemDirectoryHandle | FileSystemFileHandle>;
  queryPermission(access: FileSystemAccess): Promise<PermissionState>;
  requestPermission(access: FileSystemAccess): Promise<PermissionState>;
}

interface FileSystemObserver {
  observe(folder: FileSystemDirectoryHandle, options: { recursive: boolean }): Promise<void>;
  disconnect(): void;
}

interface Window {
  showDirectoryPicker?: (options: { id: string }) => Promise<FileSystemDirectoryHandle>;
  FileSystemObserver?: new (
    onChange: (records: { relativePathComponents: string[] }[]) => void,
  ) => FileSystemObserver;
}

"""Using a workspace that has no window."""

from knn_desktop.workspace.dataset import Source

PASTED = "size\tcolour\ty\n" + "".join(
    f"{n / 10 + 1}\tred\tcherry\n{n / 10 + 8}\tgreen\tmelon\n" for n in range(12)
)


def finish(owner):
    owner.shared.jobs.finish()


def opened(workspace, location="", **more):
    workspace.open(Source(str(location), **more))
    finish(workspace)
    return workspace.current

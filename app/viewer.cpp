#include "app/viewer.h"

#include "widgets/main_window.h"
#include "widgets/viewport.h"

namespace fourtran {

Look Viewer::look() const {
  const Picture& picture = inspector_.picture();
  return {window_.viewport().ownCamera(),
          picture.phase,
          picture.selectedObject,
          picture.selectedVoxel,
          lab_.isOpen(),
          picture.layers,
          picture.lens};
}

void Viewer::restore(const Look& look) const {
  lab_.setOpen(look.lab);
  session_.selectObject(look.object);
  inspector_.setLayers(look.layers);
  inspector_.setLens(look.lens);
  inspector_.setPhase(look.phase);
  inspector_.selectVoxel(look.voxel);
  look.camera ? window_.viewport().setCamera(*look.camera) : window_.frameScene();
}

}  // namespace fourtran

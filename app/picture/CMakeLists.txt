find_package(Qt6 6.4 REQUIRED COMPONENTS Gui GLOBAL)
gpuvet_library(gpuvet_picture gpuvet_render Qt6::Gui)
gpuvet_resources(gpuvet_picture fonts/*.otf fonts/*.ttf gpuvet.png)

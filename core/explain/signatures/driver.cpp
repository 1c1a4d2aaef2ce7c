// What the kernel, nvidia-smi, modprobe and the container runtimes say.

#include "core/explain/signature.h"
#include "core/facts/drivers.h"
#include "core/facts/xids.h"
#include "core/model/tr.h"

namespace gpuvet::explaining {
namespace {

void readXid(Clue &clue, const Sighting &seen, const Facts &) {
    const std::optional<Xid> xid = xidNumbered(seen[0].toInt());
    if (!xid) {
        clue.suspects = {{"xid-error", 45}};
        clue.detail = Tr::tr("Xid %1 is not in gpuvet's table.").arg(seen[0]);
        return;
    }
    clue.detail = Tr::tr("Xid %1 means: %2.").arg(seen[0], xid->meaning);
    if (xid->kind == XidKind::Memory || xid->kind == XidKind::Bus) {
        clue.suspects = {{xid->kind == XidKind::Bus ? "gpu-fell-off-bus" : "ecc-errors", 100}};
    } else {
        clue.suspects = {{"xid-error", xid->kind == XidKind::Card ? 82 : 50}};
        clue.fix = xid->action;
    }
}

void readRefusedModule(Clue &clue, const Sighting &seen, const Facts &) {
    const QString reason = seen[1];
    if (reason.startsWith("key") || reason.startsWith("required"))
        clue.suspects = {{"secure-boot-blocks-module", 100}};
    else if (reason.startsWith("operation"))
        clue.suspects = {{"secure-boot-blocks-module", 70}, {"driver-not-loaded", 60}};
    else if (seen[0].endsWith("uvm"))
        clue.suspects = {{"uvm-broken", 70}, {"driver-not-loaded", 50}};
    else if (reason.startsWith("nosuch"))
        clue.suspects = {{"driver-not-loaded", 70}, {"nouveau-bound", 50}, {"legacy-driver-required", 45}};
}

/// Other modules, such as VirtualBox's, are refused in the same words.
void readUnsignedModule(Clue &clue, const Sighting &, const Facts &facts) {
    if (!facts.contains(Fact::AboutNvidia))
        clue.suspects.front().weight = 45;
    else if (facts.contains(Fact::DriverLoaded))
        clue.suspects.front().weight = 30;
}

void onlyAboutNvidia(Clue &clue, const Sighting &, const Facts &facts) {
    if (!facts.contains(Fact::AboutNvidia))
        clue.suspects.clear();
}

void nameVersions(Clue &clue, const QString &module, const QString &library) {
    if (!module.isEmpty() && !library.isEmpty())
        clue.detail = Tr::tr("The kernel module is version %1 and the libraries are %2.").arg(module, library);
}

void readContainerNeed(Clue &clue, const Sighting &seen, const Facts &) {
    const QString driver = seen[0].isEmpty() ? seen[1] : nativeDriverOfCuda(seen[0]);
    if (!driver.isEmpty())
        clue.detail = seen[0].isEmpty()
                          ? Tr::tr("The image needs driver %1 or newer.").arg(driver)
                          : Tr::tr("The image needs CUDA %1, which came with driver %2.").arg(seen[0], driver);
}

Signatures moduleSignatures() {
    return {
        {"communicate with the NVIDIA driver|kernel driver does not appear to be running on this host|"
         "NVIDIA driver is not loaded|NVML: Driver Not Loaded|NVML error: driver not loaded|"
         "Failed to initialize the NVIDIA kernel module|Failed to load the NVIDIA kernel module|"
         "NVIDIA kernel module is not loaded|Unable to load the kernel module 'nvidia.ko'|Unable to load the "
         "'nvidia-drm' kernel module|"
         "Failed to find module 'nvidia'|/proc/driver/nvidia/version: No such file|nvidia: version magic|"
         "nvidia: disagrees about version of symbol|Failed to query NVIDIA devices",
         {{"driver-not-loaded", 85}}},
        {"Module nvidia", {{"driver-not-loaded", 90}}, "(?:current|\\d{3})? not found"},
        {"module not found: 'nvidia|Failed to find module 'nvidia|could not find module by name='nvidia",
         {{"driver-not-loaded", 78}}},
        {"Module nvidia-uvm not found|/dev/nvidia-uvm: No such file|Failed to load nvidia-uvm",
         {{"uvm-broken", 70}, {"driver-not-loaded", 55}}},
        {"Bad return status for module build on kernel", {{"driver-not-loaded", 70}}, {}, {}, onlyAboutNvidia},
        {"could not insert 'nvidia|Failed to insert module 'nvidia",
         {{"driver-not-loaded", 80}},
         "((?:current|\\d{3})?(?:uvm)?)(?:drm|modeset)?(key was rejected|required key|operation not permitted|no such "
         "device)?",
         {},
         readRefusedModule},
        {"Found no NVIDIA driver on your system|no NVIDIA GPU device is present|NVIDIA-SMI couldn't find "
         "libnvidia-ml.so|"
         "NVML Shared Library Not Found|NVMLError_LibraryNotFound|CUDA driver library cannot be found|"
         "was unable to find libcuda.so DSO|libcuda.so cannot found",
         {{"driver-not-loaded", 68}, {"container-no-gpu", 55}}},
        {"nvidia-smi: command not found|nvidia-smi: not found|Command 'nvidia-smi' not found|command not found: "
         "nvidia-smi|"
         "No such file or directory: 'nvidia-smi'",
         {{"driver-not-loaded", 55}, {"container-no-gpu", 50}}},
        {"Key was rejected by service|Required key not available|Loading of unsigned module is rejected|"
         "Loading of module with unavailable key is rejected|Loading of module with unsupported crypto is rejected|"
         "unsigned module loading is restricted|Loading of unsigned modules is restricted|"
         "because it was not signed by a key that is trusted by the kernel",
         {{"secure-boot-blocks-module", 95}},
         {},
         {},
         readUnsignedModule},
        {"PKCS#7 signature not signed with a trusted key", {{"secure-boot-blocks-module", 35}}},
        {"Kernel driver in use: nouveau|Nouveau kernel driver is currently in use|configuration: driver=nouveau|"
         "is already bound to nouveau|is already bound to nova|Kernel driver in use: nova|Nouveau driver is in use|"
         "Kernel driver in use: nvidiafb|is already bound to nvidiafb|driver: nouveau v: kernel|NVIDIA kernel module "
         "missing. Falling back to nouveau",
         {{"nouveau-bound", 95}}},
        {"Kernel driver in use: vfio-pci|is already bound to vfio-pci|is already bound to pci-stub",
         {{"nouveau-bound", 90}},
         {},
         {},
         [](Clue &clue, const Sighting &seen, const Facts &facts) {
             onlyAboutNvidia(clue, seen, facts);
             clue.detail = Tr::tr("Here it is the driver that keeps a card for a virtual machine.");
             clue.fix = Tr::tr("Take the card out of the vfio-pci or pci-stub ids, in /etc/modprobe.d and on the "
                               "kernel's command line, then reboot.");
         }},
        {"NVIDIA probe routine was not called", {{"nouveau-bound", 86}}},
        {"Initialized nouveau|nouveaudrmfb|fbcon: nouveaufb|nouveau 0000:|OpenGL vendor string: nouveau|NOUVEAU(0):",
         {{"nouveau-bound", 60}}},
        {"nouveau", {{"nouveau-bound", 60}}, R"(\d{7,9} (?:mxmwmi|drm|video|ttm|i2c|wmi|$))"},
        {"requires use of the NVIDIA open kernel module|requires the open kernel module|requires the NVIDIA open",
         {{"open-module-required", 100}}},
        {"does not include the required GPU System Processor|not supported by open nvidia.ko|"
         "Open nvidia.ko is only ready for use on Data Center GPUs",
         {{"proprietary-module-required", 100}}},
        {"supported through the NVIDIA|only supported by the",
         {{"legacy-driver-required", 100}},
         R"((\d{2,3})(?:\.\d+)? (?:xx)? legacy)",
         {},
         [](Clue &clue, const Sighting &seen, const Facts &) {
             clue.fix =
                 Tr::tr("Install driver branch %1, hold it at that branch so that updates leave it alone, and reboot.")
                     .arg(seen[0]);
             clue.detail = Tr::tr("The last branch that supports it is %1.").arg(seen[0]);
         }},
        {"NVIDIA driver will ignore this GPU|installed in this system is supported through|will be ignored by the "
         "NVIDIA",
         {{"legacy-driver-required", 90}}},
        {"installed in this system is not supported by the",
         {{"driver-too-old", 70}, {"legacy-driver-required", 65}},
         R"((?:nvidia)? \d[\d.]+ (?:nvidia linux)? (?:graphics)? driver)"},
    };
}

Signatures cardSignatures() {
    return {
        {"Driver/library version mismatch|NVMLError_LibRmVersionMismatch|RM has detected an NVML/RM version mismatch|"
         "Version mismatch: nvidia.ko|nvidia-modeset: Version mismatch|NVIDIA kernel module has version|but the NVIDIA "
         "kernel module has version",
         {{"driver-library-mismatch", 98}}},
        {"API mismatch: the client",
         {{"driver-library-mismatch", 100}},
         R"((?:.{0,40}? has the version ([\d.]+) but this kernel module has the version ([\d.]+))?)",
         {},
         [](Clue &clue, const Sighting &seen, const Facts &) { nameVersions(clue, seen[1], seen[0]); }},
        {"does not match DSO version",
         {{"driver-library-mismatch", 100}},
         R"(([\d.]*))",
         R"(([\d.]*))",
         [](Clue &clue, const Sighting &seen, const Facts &) { nameVersions(clue, seen[0], seen[1]); }},
        {"RmInitAdapter failed", {{"adapter-init-failed", 84}}},
        {"RmInitAdapter failed! (0x22:0x56", {{"open-module-required", 86}}},
        {"rm_init_adapter failed|PCI I/O region assigned to your NVIDIA device is invalid|Direct firmware load for "
         "nvidia/|"
         "RmFetchGspRmImages: No firmware image found|Cannot initialize GSP firmware RM|"
         "GPU does not have the necessary power cables connected",
         {{"adapter-init-failed", 82}}},
        {"No devices were found|Failed to allocate NvKmsKapiDevice|Failed to initialize the NVIDIA GPU at",
         {{"adapter-init-failed", 62}, {"open-module-required", 50}, {"gpu-fell-off-bus", 30}}},
        {"No NVIDIA GPU found|No NVIDIA graphics adapter found|No NVIDIA devices probed|No NVIDIA graphics adapter "
         "probed",
         {{"driver-not-loaded", 45}, {"legacy-driver-required", 40}, {"gpu-fell-off-bus", 30}}},
        {"fallen off the bus|fell off the bus|GPU is lost|GPU lost from the bus|Reboot the system to recover this GPU",
         {{"gpu-fell-off-bus", 98}}},
        {"Unable to determine the device handle for GPU", {{"gpu-fell-off-bus", 76}, {"adapter-init-failed", 45}}},
        {"(rev ff)|Unknown header type 7f|to D0, device inaccessible",
         {{"gpu-fell-off-bus", 70}},
         {},
         {},
         onlyAboutNvidia},
        {"Xid",
         {},
         R"((?:pci)? [\da-f]{4} ,? [\da-f]{2} ,? [\da-f]{2} (?:\.\d)? (?:gpui\d\d)? (?:gpuci\d\d)? ,? ([1-9]\d{0,2}))"
         "(?:.{0,40}? graphics (?:sm warp|sm global)? exception)?",
         {},
         readXid},
        {"XidCriticalError: Xid=|XID error|DCGM_FR_XID_ERROR", {}, R"(([1-9]\d{0,2}))", {}, readXid},
        {"uncorrectable ECC error|ECC_UNCORRECTABLE|uncorrectable double bit error|Remapping Failure Occurred: Yes|"
         "uncorrectable ECC|ECC error detected|Uncontained ECC error|Contained ECC error|double bit ECC|Row Remapper: "
         "New row|"
         "Pending Page Blacklist: Yes|Pending Page Retirement: Yes",
         {{"ecc-errors", 98}}},
        {"Remapped Rows Correctable Error", {{"ecc-errors", 90}}, R"(\d+ uncorrectable error \d+ pending yes)"},
        {"fabric manager NVIDIA GPU driver interface version|request to query NVSwitch device information from "
         "NVSwitch driver failed|Failed to start NVIDIA fabric manager|"
         "Failed to start nvidia-fabricmanager|nvidia-fabricmanager.service: Failed|Unit nvidia-fabricmanager.service "
         "not found|"
         "Unit nvidia-fabricmanager.service could not be found",
         {{"fabric-manager-missing", 92}}},
        {"NVML: Insufficient Permissions|NVMLError_NoPermission|nvml error: insufficient permissions|"
         "/dev/nvidiactl (Permission denied|/dev/nvidia0 (Permission denied",
         {{"device-permission-denied", 90}}},
    };
}

Signatures containerSignatures() {
    return {
        {"could not select device driver", {{"container-no-gpu", 100}}, "nvidia | .{0,60}? gpu"},
        {"invalid runtime name: nvidia|Unknown runtime specified nvidia|unresolvable CDI devices|"
         "failed to discover GPU vendor from CDI|no runtime for \"nvidia\" is configured|unknown flag: --gpus|"
         "Could not find any nv files on this host|Could not find any nv libraries on this host|"
         "\"nvidia-smi\": executable file not found|executable file `nvidia-smi` not found|"
         "no known GPU vendor found|nvidia-docker: command not found|Incompatible platform detected. If this is a GPU "
         "node|"
         "If this is a GPU node, did you set the docker default runtime|could not load NVML library|WSL environment "
         "detected but no adapters were found",
         {{"container-no-gpu", 95}}},
        {"nvidia-container-runtime|nvidia-container-toolkit|nvidia-container-cli",
         {{"container-no-gpu", 92}},
         "(?:hook)? (?:executable file not found | no such file or directory | command not found)"},
        {"NVIDIA Driver was not detected", {{"container-no-gpu", 88}}},
        {"Failed to initialize NVML: Unknown Error",
         {{"container-no-gpu", 72}},
         {},
         {},
         [](Clue &clue, const Sighting &, const Facts &) {
             clue.detail = Tr::tr("A running container loses its cards when systemd reloads on the host.");
             clue.fix = Tr::tr("Restart the container. To keep the cards, pass them as CDI devices, and make sure that "
                               "no-cgroups is false in /etc/nvidia-container-runtime/config.toml.");
         }},
        {"GPU access blocked by the operating system|Insufficient nvidia.com/gpu",
         {{"container-no-gpu", 60}, {"driver-not-loaded", 40}}},
        {"nvidia-container-cli: initialization error|while adding custom device \"/dev/nvidia",
         {{"driver-not-loaded", 56}, {"container-no-gpu", 54}}},
        {"nvidia-container-cli: mount error|nvidia-container-cli: ldcache error|nvidia-container-cli: container error|"
         "nvidia-container-cli: detection error",
         {{"container-no-gpu", 58}}},
        {"nvidia-container-cli: device error", {{"devices-hidden", 65}, {"container-no-gpu", 50}}},
        {"unsatisfied condition:",
         {{"driver-too-old", 100}},
         R"(cuda (\d+\.\d) | driver (\d{3}) | brand)",
         {},
         readContainerNeed},
        {"This container was built for NVIDIA Driver Release",
         {{"driver-too-old", 90}},
         R"(()([\d.]+) or later)",
         {},
         readContainerNeed},
    };
}

} // namespace

Signatures driverSignatures() {
    Signatures all = moduleSignatures();
    for (const Signatures &more : {cardSignatures(), containerSignatures()})
        all.insert(all.end(), more.begin(), more.end());
    return all;
}

} // namespace gpuvet::explaining

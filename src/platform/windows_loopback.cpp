// What the computer plays, through WASAPI's loopback, which SDL 2 does not offer.
#include <fmt/format.h>

#include <stdexcept>
#include <vector>

#include "platform/desktop.h"
#include "platform/win32.h"

#include <audioclient.h>
#include <mmdeviceapi.h>
#include <mmreg.h>
#include <wrl/client.h>

namespace whorl {

bool has_loopback() { return true; }

ReadLoopback open_loopback() {
  using Microsoft::WRL::ComPtr;
  static constexpr int kRate = 48'000;
  // Windows converts from the loudspeaker's own format. The buffer is 0.2 s, in units of 100 ns.
  constexpr DWORD kFlags =
      AUDCLNT_STREAMFLAGS_LOOPBACK | AUDCLNT_STREAMFLAGS_AUTOCONVERTPCM | AUDCLNT_STREAMFLAGS_SRC_DEFAULT_QUALITY;
  constexpr REFERENCE_TIME kBuffer = 2'000'000;
  constexpr WAVEFORMATEX kMono{WAVE_FORMAT_IEEE_FLOAT, 1, kRate, kRate * sizeof(float), sizeof(float), 32, 0};
  const auto check = [](HRESULT result) {
    if (FAILED(result)) {
      throw std::runtime_error(
          fmt::format("Whorl cannot listen to what the computer plays: Windows refuses, with error {:08x}.",
                      static_cast<unsigned long>(result)));
    }
  };
  CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED);
  ComPtr<IMMDeviceEnumerator> devices;
  ComPtr<IMMDevice> loudspeaker;
  ComPtr<IAudioClient> client;
  ComPtr<IAudioCaptureClient> capture;
  check(CoCreateInstance(__uuidof(MMDeviceEnumerator), nullptr, CLSCTX_ALL, IID_PPV_ARGS(&devices)));
  check(devices->GetDefaultAudioEndpoint(eRender, eConsole, &loudspeaker));
  check(loudspeaker->Activate(__uuidof(IAudioClient), CLSCTX_ALL, nullptr, &client));
  check(client->Initialize(AUDCLNT_SHAREMODE_SHARED, kFlags, kBuffer, 0, &kMono, nullptr));
  check(client->GetService(IID_PPV_ARGS(&capture)));
  check(client->Start());

  // Releasing the client ends the stream.
  return
      [client, capture, silence = std::vector<float>()](FunctionRef<void(std::span<const float>, int)> hear) mutable {
        for (UINT32 frames = 0; SUCCEEDED(capture->GetNextPacketSize(&frames));) {
          if (frames == 0) return true;
          BYTE* bytes = nullptr;
          DWORD flags = 0;
          if (FAILED(capture->GetBuffer(&bytes, &frames, &flags, nullptr, nullptr))) break;
          silence.resize(frames);
          hear({flags & AUDCLNT_BUFFERFLAGS_SILENT ? silence.data() : reinterpret_cast<const float*>(bytes), frames},
               kRate);
          capture->ReleaseBuffer(frames);
        }
        return false;
      };
}

}  // namespace whorl
